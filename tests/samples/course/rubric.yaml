# A tiny assignment for the tests.
version: 1
seed: "tiny-secret-seed"
assignments:
  stats:
    title: Column statistics
    file: stats.py
    suite: suite
    solution: solution/stats.py
    template: template
    limits: {cpu: 0.5, setup_cpu: 0.5, memory_mb: 256, disk_mb: 8}
    parts:
      mean:
        title: Means
        names: [column_means]
        checks:
          example: {points: 1}
          random: {points: 3, hidden: true, needs: [mean.example]}
      scale:
        title: Scaling
        names: [rescale]
        checks:
          example: {points: 1}
          random: {points: 3, hidden: true}
      why:
        title: Why scale
        question: Why scale the inputs?
        points: 2

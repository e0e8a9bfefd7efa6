version: 1
assignments:
  kmeans:
    title: k-means clustering
    file: kmeans.py
    suite: suite
    solution: solution/kmeans.py
    template: template
    limits: {cpu: 2}
    parts:
      assign:
        title: The nearest centre
        names: [assign]
        checks:
          example: {points: 1}
          any_points: {points: 5, hidden: true}
      fit:
        title: Lloyd's algorithm
        names: [kmeans]
        checks:
          example: {points: 2}
          any_points: {points: 6, hidden: true}
          empty_cluster: {points: 3, hidden: true}
      starts:
        title: Discussion
        question: Why can two starts end in different clusters?
        points: 3

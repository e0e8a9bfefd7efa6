sums:
  base: loops
  replace: {"sum(column) / len(column)": "sum(column)"}
  costs: [mean]
  mistake: summed instead of averaging
pasted_example:
  base: solution
  append: |
    def rescale(X):
        return [[0.25, -1]]
  costs: [scale]

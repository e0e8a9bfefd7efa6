manhattan:
  base: loops
  replace: {"norm(point - centre)": "norm(point - centre, 1)"}
  costs: [assign]
  mistake: summed absolute differences
farthest:
  base: loops
  replace: {"min(distances)": "max(distances)"}
  costs: [assign]
  may_cost: [fit]
one_iteration:
  base: loops
  replace: {"range(steps)": "range(1)"}
  costs: [fit]
empty_cluster:
  base: loops
  replace: {"if members:": "if True:"}
  costs: [fit]

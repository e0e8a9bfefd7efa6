# Each bug is a patch on a correct variant, with the parts that it must cost.
one_mean:
  base: loops
  replace:
    "column.mean()": "data.mean()"
  costs: [standardize]
  mistake: took one mean for the whole matrix

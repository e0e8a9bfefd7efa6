"unstated: only the validation of bad arguments changes":
  [078ca0bc, 7eb0b3d2, 06fbcc58, fb531ab8, 5caa2f1e, 6e798c32]
"unstated: no run has zero iterations": [26ed5efa, fb96432b]
"equivalent: the lengths that are zipped are always equal": [5f0db0a8, 8ca14c32]
"equivalent: arguments are already float64": [20f45789, 7a3cfd06, 24b806a6]

"unstated: only the validation of bad arguments changes":
  [7eb0b3d2, 06fbcc58, fb531ab8, 2b763145, 9e4190db, 05e654e2, 78bd2dde]
"equivalent: the lengths that are zipped are always equal": [5f0db0a8, 95c58673, e62ca059]
"equivalent: arguments are already float64": [20f45789, 7a3cfd06, 24b806a6]
"equivalent: the errors are summed again, so the axis does not matter": [13d026df]
"unstated: a classifier is never trained on a single row": [bb4d6db0]
"unstated: the layout of the pictures is free": [021a5ed0, 90cc6604, 70eae08d]

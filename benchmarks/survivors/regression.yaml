"unstated: only the validation of bad arguments changes":
  [7eb0b3d2, 06fbcc58, fb531ab8, 5c0c9412, 13c534f3, 35e2917c]
"equivalent: the lengths that are zipped are always equal": [5f0db0a8, 7ae6fe88, d72d597c]
"equivalent: arguments are already float64": [20f45789, 7a3cfd06, 24b806a6]
"unstated: statistics are never taken of a constant column": ["00302055", abd37f2f, 970661cc]
"unstated: the initial scale is free, up to a deviation of 1": [fdc2a494, c749acf0]

"unstated: how bad arguments are refused":
  [06fbcc58, 5f0db0a8, add6b654, d87ed693, d4a5b169, 8961f9a8, 27bbeb3a, 8661b159]
"equivalent: the same values come out": [ae72a508, 10cbf27d, fe79c39c]
"unstated: float32 or float64": [7a3cfd06]
"unstated: a corrupted label may be redrawn from all classes": [6130a1cf]
"unstated: other centres, spreads or radii that still meet the handout":
  [507a3863, f9e2f087, ab353585, fbeeaf7a, 888d915f, 098f19c9, e6bc2c03, b52b8ce6, 0c9be4cd]
"unstated: the scale of the first weights": [e7bdb438]
"unstated: this handout asks nothing of a softmax whose sums reach the hundreds": [af640027]
"unstated: the look of a marker": [d6054c62, 09736328]

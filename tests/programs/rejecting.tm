; Accepts the words that have no b.
; $INITIAL_TAPE: aab
0 a a r 0
0 b b * halt-reject
0 _ _ * halt-accept

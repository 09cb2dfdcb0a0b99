; Complements every bit, and returns to the blank before the word.
0    0 1 r 0
0    1 0 r 0
0    _ _ l back
back _ _ * halt
back * * l back
; $INITIAL_TAPE: 100

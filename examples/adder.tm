; Adds two unary numbers: 111+11 becomes 11111. It forgets where the + stood, so it is not reversible.
; $INITIAL_TAPE: 111+11

0     + 1 r seek
0     * * r 0
seek  _ _ l erase
seek  * * r seek
erase * _ * halt

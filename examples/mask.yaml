# Blanks out the points in a number, and turns its signs into a 1 or a 0.
input: '+1.0.-1'
blank: ' '
start state: scan
synonyms:
  gap: { write: ' ', R }
table:
  scan:
    [0, 1]: R
    '.': gap
    '+': { write: 1, R }
    '-': { write: 0, R }
    ' ': { L: done }
  done:

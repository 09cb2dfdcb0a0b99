// The programs that a sweep tries. Each variable is a nonterminal, and lists its forms.
Program = '(
  (skip)
  (seq Program Program)
  (add Register Term)
  (sub Register Term)
  (swap Register Register)
  (if Test Program Program Test)
  (from Test Program Program Test)
  // A loop with random tests seldom turns and then ends, so here is one that counts.
  (seq
    (from (equal (get z) (number 0)) Program (add z (number 1)) (equal (get z) (number 2)))
    (sub z (number 2))))

// The last two take only one form each, so that a short sweep has tests too.
Test = '((less Term Term) (equal Term Term) (less (get x) (get y)) (equal (get z) (number 0)))
Term = '((number NUMBER) (get Register) (plus Term Term) (times Term Term))
Register = '(x y z)

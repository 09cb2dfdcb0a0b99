// 2x^3 + 5x + 1
coefficients = '(2 0 5 1)

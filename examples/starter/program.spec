// A program is the variable that the inverter takes.
Program = '((add . 5) (add . x) (add . y) (sub . 2))

// The rest of the store is a sample input.
x = '3
y = '4

tree = '(node (leaf 1) (node (leaf 2) (leaf 3)))
sum = '0

left = '2024
right = '6

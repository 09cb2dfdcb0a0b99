// The residual of Volte's interpreter for dec, the inverse of inc.

(S_right) -> (S_right) with (S S_left)

state6: entry
  S ^= 'BLANK
  assert(S = 'BLANK)
  S ^= 'BLANK
  S ^= 'BLANK
  assert(S = 'BLANK)
  goto state5_right

state5_right: fi S = '0 from state4_0_to_0 else state6
  if S_left = 'nil && S = 'BLANK goto state5_right_2 else state5_right_6

state5_right_2: from state5_right
  S ^= 'BLANK
  goto state5_right_3

state5_right_3: fi S_left = 'nil from state5_right_2 else state5_right_6
  if S_right = 'nil goto state5_right_4 else state5_right_5

state5_right_4: from state5_right_3
  S ^= 'BLANK
  goto state4_BLANK_to_BLANK

state4_BLANK_to_BLANK: fi S_right = 'nil && S = 'BLANK from state5_right_4 else state5_right_5
  if S = 'BLANK goto state4_BLANK_to_BLANK_2 else state4_1_to_0

state4_BLANK_to_BLANK_2: from state4_BLANK_to_BLANK
  S ^= 'BLANK
  S ^= 'BLANK
  assert(S = 'BLANK)
  goto state2_0_to_1

state2_0_to_1: fi S = '1 from state2_0_to_1_2 else state4_BLANK_to_BLANK_2
  goto state3_left

state3_left: fi S = '0 from state4_1_to_0_2 else state2_0_to_1
  if S_right = 'nil && S = 'BLANK goto state3_left_2 else state3_left_6

state3_left_2: from state3_left
  S ^= 'BLANK
  goto state3_left_3

state3_left_3: fi S_right = 'nil from state3_left_2 else state3_left_6
  if S_left = 'nil goto state3_left_4 else state3_left_5

state3_left_4: from state3_left_3
  S ^= 'BLANK
  goto state2_BLANK_to_BLANK

state2_BLANK_to_BLANK: fi S_left = 'nil && S = 'BLANK from state3_left_4 else state3_left_5
  if S = 'BLANK goto state2_BLANK_to_BLANK_2 else state2_0_to_1_2

state2_BLANK_to_BLANK_2: from state2_BLANK_to_BLANK
  S ^= 'BLANK
  S ^= 'BLANK
  assert(S = 'BLANK)
  S ^= 'BLANK
  exit

state2_0_to_1_2: from state2_BLANK_to_BLANK
  assert(S = '0)
  S ^= '0
  S ^= '1
  goto state2_0_to_1

state3_left_5: from state3_left_3
  (S . S_left) <- S_left
  goto state2_BLANK_to_BLANK

state3_left_6: from state3_left
  S_right <- (S . S_right)
  goto state3_left_3

state4_1_to_0: from state4_BLANK_to_BLANK
  if S = '1 goto state4_1_to_0_2 else state4_0_to_0

state4_1_to_0_2: from state4_1_to_0
  S ^= '1
  S ^= '0
  goto state3_left

state4_0_to_0: from state4_1_to_0
  assert(S = '0)
  S ^= '0
  S ^= '0
  goto state5_right

state5_right_5: from state5_right_3
  (S . S_right) <- S_right
  goto state4_BLANK_to_BLANK

state5_right_6: from state5_right
  S_left <- (S . S_left)
  goto state5_right_3

// A toy Feistel cipher on two 64-bit words, with one round for each number in the key. For a known
// key it specializes to straight-line code, and the inverse of that code decrypts.
(key left right) -> (key left right) with (k used t)

start: entry
  goto rounds

rounds: fi used from round else start
  if key goto round else restore

round: from rounds
  (k . key) <- key
  t ^= right * (k * '2 + '1)
  left += t + t / '4294967296 + k
  t ^= right * (k * '2 + '1)
  (left . right) <- (right . left)
  used <- (k . used)
  goto rounds

restore: fi key from unuse else rounds
  if used goto unuse else done

unuse: from restore
  (k . used) <- used
  key <- (k . key)
  goto restore

done: from restore
  exit

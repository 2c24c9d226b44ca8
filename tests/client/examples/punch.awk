# Checks what the Python example prints. The first punch only teaches. The second is fastest at
# 1.175 s and at full reach at 1.25 s, and its window may stay open for a follow-through.

NR == 1 { held += /^jab: right_arm's hitbox on at / && $6 >= 1.05 && $6 < 1.175 }
NR == 2 { held += /^jab: right_arm's hitbox off at / && $6 >= 1.23 && $6 <= 1.4 }
NR == 3 { held += /^REFUSAL_CODE_MISSING_BONE: character 7: .* required bone "hand_r"/ }
NR == 4 { held += $0 == "walk: play it at rate 0.67" }

END { exit !(NR == 4 && held == 4) }

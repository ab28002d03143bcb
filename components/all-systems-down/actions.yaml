kind: card
title: Action cards
size: poker
front: all-systems-down/action
back: all-systems-down/action-back
data:
  - id: patch
    count: ${rules.players * rules.hand.patch}
    name: Patch
    emblem: wrench
    effect: Flip **one dead circuit** face up, and use it this turn. Then it dies again.
    quip: It only has to hold for a minute.
  - id: not-so-bad
    count: ${rules.players * rules.hand.not_so_bad}
    name: It’s Not So Bad
    emblem: mug
    effect: Ignore **one system** on your challenge. You choose which.
    quip: We hardly ever used it anyway.

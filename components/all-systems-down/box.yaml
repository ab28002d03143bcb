kind: box
title: Tuck box
holds: [challenges, actions]
capacity: 54   # the full deck, so that one box suits any number of players
front: all-systems-down/poster
back: all-systems-down/box-back
side: all-systems-down/box-side
top: all-systems-down/box-side

-- Each of POOLS has the piles and the single pieces that were dealt from one shuffle.

local function found(guids)
  local objects = {}
  for _, guid in ipairs(guids) do
    local object = getObjectFromGUID(guid)
    if object then table.insert(objects, object) end
  end
  return objects
end

local function deal(pool)
  local piles, dealt, places = found(pool.piles), found(pool.dealt), {}
  for index, piece in ipairs(dealt) do
    places[index] = {position = piece.getPosition(), rotation = piece.getRotation(), smooth = false}
    if piece.locked and #piles > 0 then dealt, places = {}, {} break end
  end
  if #piles > 0 then
    for _, piece in ipairs(dealt) do piles[1].putObject(piece) end
    Wait.time(function()
      for _, pile in ipairs(piles) do pile.shuffle() end
      for _, place in ipairs(places) do piles[1].takeObject(place) end
    end, 1)
  else
    for _, piece in ipairs(dealt) do
      local place = table.remove(places, math.random(#places))
      piece.setPosition(place.position)
      piece.setRotation(place.rotation)
    end
  end
end

-- A game that players have saved is under way, and stays as it is.
function onSave()
  return "dealt"
end

function onLoad(state)
  if state ~= nil and state ~= "" then return end
  Wait.time(function()
    for _, pool in ipairs(POOLS) do deal(pool) end
  end, 1)
end

-- Q and E turn a piece that lies on the table by the step that its notes give.
function onPlayerAction(player, action, targets)
  local way = (action == Player.Action.RotateIncrementalRight and 1)
    or (action == Player.Action.RotateIncrementalLeft and -1)
  local piece = #targets == 1 and targets[1]
  if not way or not piece or piece.locked or piece.held_by_color then return true end
  local step = tonumber(string.match(piece.getGMNotes() or "", "^Turns by ([%d.]+) degrees$") or "")
  if not step then return true end
  local turn = piece.getRotation()
  piece.setRotation({turn.x, turn.y + way * step, turn.z})
  return false
end

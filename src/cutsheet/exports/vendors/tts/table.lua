-- SHUFFLED has each pile or single piece that chance chose, with the pool and the design of each piece in it.
-- In each of DEALS, the pieces of its designs that lie in its pools swap places. The objects are then made again.

local function set_of(list)
  local set = {}
  for _, item in ipairs(list) do set[item] = true end
  return set
end

local function swap(places, deal)
  local pools, designs, open = set_of(deal.pools), set_of(deal.designs), {}
  for _, place in ipairs(places) do
    if pools[place.pool] and designs[place.piece.design] then table.insert(open, place) end
  end
  for index = #open, 2, -1 do
    local one, other = open[index], open[math.random(index)]
    local piece = one.piece
    one.piece = other.piece
    other.piece = piece
  end
end

-- A shaped token has its other side for a state: the first, if it lies face down.
local function other_state(data)
  for number, state in pairs(data.States or {}) do return tonumber(number), state end
end

local function place_of(data, pool, design)
  local lie = {Name = data.Name, GUID = data.GUID, Transform = data.Transform, Locked = data.Locked or false}
  return {pool = pool, lie = lie, is_down = other_state(data) == 1, piece = {design = design, data = data}}
end

local function laid(place, sheets)
  local data = place.piece.data
  local number, other = other_state(data)
  if number and (number == 1) ~= place.is_down then
    data.States = nil
    other.States = {[3 - number] = data}
    data = other
  end
  for key, value in pairs(place.lie) do data[key] = value end
  local sheet = data.CardID and math.floor(data.CardID / 100)
  if sheet and sheets[sheet] then data.CustomDeck = {[sheet] = sheets[sheet]} end
  return data
end

local function refilled(pile, places, sheets)
  if pile.DeckIDs then pile.CustomDeck = {} end
  for index, place in ipairs(places) do
    local data = laid(place, sheets)
    pile.ContainedObjects[index] = data
    if pile.DeckIDs then
      pile.DeckIDs[index] = data.CardID
      for number, sheet in pairs(data.CustomDeck) do pile.CustomDeck[number] = sheet end
    end
  end
  return pile
end

local function deal()
  local things, places, sheets = {}, {}, {}
  for _, listed in ipairs(SHUFFLED) do
    local object = getObjectFromGUID(listed.guid)
    local data = object and object.getData()
    local pieces = data and (data.ContainedObjects or {data})
    if pieces and #pieces == #listed.designs then
      local own = {}
      for index, piece in ipairs(pieces) do
        own[index] = place_of(piece, listed.pools[index], listed.designs[index])
        table.insert(places, own[index])
      end
      for number, sheet in pairs(data.CustomDeck or {}) do sheets[tonumber(number)] = sheet end
      table.insert(things, {object = object, pile = data.ContainedObjects and data, places = own})
    end
  end
  for _, each in ipairs(DEALS) do swap(places, each) end
  for _, thing in ipairs(things) do
    local data = thing.pile and refilled(thing.pile, thing.places, sheets) or laid(thing.places[1], sheets)
    thing.object.destruct()
    spawnObjectData({data = data})
  end
end

-- A game that players have saved is under way, and stays as it is.
function onSave()
  return "dealt"
end

function onLoad(state)
  if state ~= nil and state ~= "" then return end
  Wait.time(deal, 1)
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

-- As much of the simulator as a save's script calls. OBJECTS is the save's `ObjectStates`.

local function copy(value)
  if type(value) ~= "table" then return value end
  local made = {}
  for key, each in pairs(value) do made[key] = copy(each) end
  return made
end

function json(value)
  if type(value) == "string" then return (string.format("%q", value):gsub("\n", "n")) end
  if type(value) ~= "table" then return tostring(value) end
  local count, parts = 0, {}
  for _ in pairs(value) do count = count + 1 end
  if count == #value then
    for index, each in ipairs(value) do parts[index] = json(each) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, each in pairs(value) do table.insert(parts, json(tostring(key)) .. ":" .. json(each)) end
  return "{" .. table.concat(parts, ",") .. "}"
end

Player = {Action = {RotateIncrementalLeft = 1, RotateIncrementalRight = 2, FlipOver = 3}}
Wait = {time = function(later) later() end}

function getObjectFromGUID(guid)
  for index, data in ipairs(OBJECTS) do
    if data.GUID == guid then
      local at = data.Transform
      return {
        locked = data.Locked,
        getData = function() return copy(data) end,
        getGMNotes = function() return data.GMNotes or "" end,
        getRotation = function() return {x = at.rotX, y = at.rotY, z = at.rotZ} end,
        setRotation = function(turn) at.rotX, at.rotY, at.rotZ = turn[1], turn[2] % 360, turn[3] end,
        destruct = function() OBJECTS[index] = {} end,
      }
    end
  end
end

function spawnObjectData(order)
  table.insert(OBJECTS, copy(order.data))
end

-- The simulator does what it usually does for a key, unless the script returns false.
function press(action, guid)
  local object = getObjectFromGUID(guid)
  if onPlayerAction({}, Player.Action[action], {object}) == false or object.locked then return end
  local turn = object.getRotation()
  local by = ({RotateIncrementalLeft = -15, RotateIncrementalRight = 15})[action]
  object.setRotation({turn.x, turn.y + (by or 0), by and turn.z or turn.z + 180})
end

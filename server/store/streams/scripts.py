"""The Lua that runs inside Redis, each script as one atomic step.

They are sent whole with EVAL, once a batch, so a flushed script cache or a new master needs no
handling. An error in a script does not undo its earlier writes, so each checks before it writes.
"""

from server.store.port import NO_HASH

_HEAD = f"""
local function head(log)
  local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
  if not last then return '0-0', '{NO_HASH}' end
  return last[1], last[2][2]
end
"""

# KEYS: a log for each append. ARGV: this node's name, then six values for each append.
# Returns for each: 1 if it is stored, 0 if the head is another, or an error's text.
APPEND = (
    _HEAD
    + """
local function append(log, listening, previous, seq, hash, record, secrets)
  local id = seq .. '-0'
  local head_id, head_hash = head(log)
  if head_hash ~= previous or head_id ~= (seq - 1) .. '-0' then
    local there = redis.call('XRANGE', log, id, id)[1]
    local fields = there and there[2] or {}
    return (fields[2] == hash and fields[4] == record and fields[6] == secrets) and 1 or 0
  end
  redis.call('XADD', log, id, 'hash', hash, 'record', record, 'secrets', secrets)
  if redis.call('PUBSUB', 'NUMSUB', log)[2] > tonumber(listening) then
    redis.call('PUBLISH', log, ARGV[1])
  end
  return 1
end
local outcomes = {}
for i, log in ipairs(KEYS) do
  local _, outcome = pcall(append, log, unpack(ARGV, 6 * i - 4, 6 * i + 1))
  outcomes[i] = type(outcome) == 'table' and outcome.err or outcome
end
return outcomes
"""
).encode()

# KEYS: logs. Returns the id and hash of each head. A key that is no stream has none.
HEADS = (
    _HEAD
    + f"""
local heads = {{}}
for i, log in ipairs(KEYS) do
  local sound, id, hash = pcall(head, log)
  heads[i] = sound and {{id, hash}} or {{'0-0', '{NO_HASH}'}}
end
return heads
"""
).encode()

# KEYS: log, staging, picture, layout version. ARGV: as named, then three values for each entry.
INSTALL = b"""
local log, staging = KEYS[1], KEYS[2]
local seq, last, seconds, picture, version = tonumber(ARGV[1]), unpack(ARGV, 2, 5)
if redis.call('EXISTS', log) == 1 then
  redis.call('UNLINK', staging)
  return 'taken'
end
if redis.call('XLEN', staging) ~= seq then return 'abandoned' end
for i = 6, #ARGV, 3 do
  seq = seq + 1
  redis.call('XADD', staging, seq .. '-0',
    'hash', ARGV[i], 'record', ARGV[i + 1], 'secrets', ARGV[i + 2])
end
if last == '0' then
  redis.call('EXPIRE', staging, seconds)
  return 'stored'
end
redis.call('SET', KEYS[4], version, 'NX')
if picture == '' then redis.call('UNLINK', KEYS[3]) else redis.call('SET', KEYS[3], picture) end
redis.call('PERSIST', staging)
redis.call('RENAME', staging, log)
return 'stored'
"""

# KEYS: log, picture, notices. ARGV: this node's name.
DELETE = b"""
local existed = redis.call('UNLINK', KEYS[1])
redis.call('UNLINK', KEYS[2], KEYS[3])
redis.call('PUBLISH', KEYS[1], ARGV[1])
return existed
"""

# KEYS: the settings. ARGV: name, default.
SETTLE = b"""
local value = redis.call('HGET', KEYS[1], ARGV[1])
if value then return value end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return ARGV[2]
"""

# KEYS: the notices of each table. ARGV: node, seconds, then a notice for each table.
# Notices stay out of the append-only file and off the replicas, so they cost no fsync.
EXCHANGE = b"""
redis.set_repl(redis.REPL_NONE)
local node, seconds = ARGV[1], ARGV[2]
local now = tonumber(redis.call('TIME')[1])
local tables = {}
for i, key in ipairs(KEYS) do
  if ARGV[i + 2] == '' then
    redis.call('HDEL', key, node)
  else
    redis.call('HSET', key, node, (now + seconds) .. ' ' .. ARGV[i + 2])
    redis.call('EXPIRE', key, seconds)
  end
  local posted, others = redis.call('HGETALL', key), {}
  for j = 1, #posted, 2 do
    local lapses, notice = string.match(posted[j + 1], '^(%d+) (.*)$')
    if not lapses or tonumber(lapses) <= now then
      redis.call('HDEL', key, posted[j])
    elseif posted[j] ~= node then
      others[#others + 1] = notice
    end
  end
  tables[i] = others
end
return tables
"""

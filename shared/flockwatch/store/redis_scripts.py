"""The Lua scripts of the store in Redis.

Each returns the server's history, and then its own result. The history is the replication id,
which changes at every failover and restart, and so whenever writes may have been lost.
"""


def _script(body: str, flags: str = "") -> str:
    """The shebang makes a full Redis refuse a script before it runs, since there is no rollback."""
    return f"""#!lua flags={flags}
local history = string.match(redis.call('INFO', 'replication'), 'master_replid:(%x+)')
local function run() {body} end
return {{history, run()}}
"""


# KEYS: blocks, state. The history is added, so that no cursor from before a failover fits a list
# that has lost its end and grown again. Thirteen digits keep the sum below 2**53.
_GENERATION = """
local generation = tonumber(redis.call('HGET', KEYS[2], 'generation') or '0')
if generation > 0 then generation = generation + tonumber(string.sub(history, 1, 13), 16) end
"""
# KEYS: blocks, state, lease. ARGV: holder, new generation, then each script's own.
_FENCED = """
if ARGV[1] ~= '' and redis.call('GET', KEYS[3]) ~= ARGV[1] then return -1 end
local bytes = 0
"""

GENERATION = _script(f"{_GENERATION} return generation", "no-writes")
APPEND = _script(f"""
{_FENCED}
if ARGV[3] ~= '' and redis.call('LLEN', KEYS[1]) ~= tonumber(ARGV[3]) then return 0 end
for i = 4, #ARGV do bytes = bytes + #ARGV[i]; redis.call('RPUSH', KEYS[1], ARGV[i]) end
redis.call('HSETNX', KEYS[2], 'generation', ARGV[2])
redis.call('HINCRBY', KEYS[2], 'bytes', bytes)
return 1
""")
# Compaction frees memory, so it may run when Redis is full.
REPLACE = _script(
    f"""
{_FENCED}
{_GENERATION}
local length = redis.call('LLEN', KEYS[1])
local read = length
if ARGV[3] ~= '' then
  read = tonumber(ARGV[4])
  if tonumber(ARGV[3]) ~= generation or read > length then return 0 end
end
redis.call('LTRIM', KEYS[1], read, -1)
for _, block in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do bytes = bytes + #block end
for i = #ARGV, 5, -1 do bytes = bytes + #ARGV[i]; redis.call('LPUSH', KEYS[1], ARGV[i]) end
redis.call('HSET', KEYS[2], 'generation', ARGV[2], 'bytes', string.format('%d', bytes))
return 1
""",
    "allow-oom",
)
COUNT = _script(
    """
local before = tonumber(redis.call('GET', KEYS[1]) or '0')
local value = math.max(before + ARGV[1], tonumber(ARGV[2]))
if value ~= before then redis.call('SET', KEYS[1], string.format('%d', value)) end
return value
""",
    "allow-oom",
)
# ARGV: a field, then "=" and its value or else nothing, and so on.
# It may run when Redis is full, since that is when there is a problem to report.
SET_FIELDS = _script(
    """
for i = 1, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i])
  else redis.call('HSET', KEYS[1], ARGV[i], string.sub(ARGV[i + 1], 2)) end
end
return 1
""",
    "allow-oom",
)
LEASE = _script(
    """
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1])
else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
return 1
""",
    "allow-oom",
)

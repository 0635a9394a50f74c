-- :checkhealth yakugo
local M = {}

local PATIENCE_MS = 60000

local function check_options()
  local options = vim.g.yakugo or {}
  for name, value in pairs(options) do
    if name ~= 'autostart' and name ~= 'keys' then
      vim.health.error(('vim.g.yakugo has no option "%s".'):format(name), 'There are: autostart, keys.')
    end
    for key in pairs(name == 'keys' and type(value) == 'table' and value or {}) do
      if not require('yakugo.keys').DEFAULTS[key] then
        vim.health.error(('vim.g.yakugo.keys has no key "%s".'):format(key), 'See :help yakugo-keys')
      end
    end
  end
end

function M.check()
  vim.health.start('yakugo')
  check_options()
  local program = vim.lsp.config.yakugo.cmd[1]
  if vim.fn.executable(program) == 0 then
    return vim.health.error('The server is not installed.', 'Run :Yakugo install')
  end
  vim.health.ok('The server is ' .. vim.fn.exepath(program))
  local doctor = vim.system({ program, 'doctor', '--format', 'json' }, { text = true }):wait(PATIENCE_MS)
  for line in vim.gsplit(doctor.stdout or '', '\n', { trimempty = true }) do
    local check = vim.json.decode(line)
    local report = ({ ok = vim.health.ok, broken = vim.health.error })[check.state] or vim.health.info
    report(('%s: %s'):format(check.part, check.detail))
  end
  if (doctor.stdout or '') == '' then
    vim.health.error('`yakugo doctor` failed: ' .. (doctor.stderr or ''))
  end
end

return M

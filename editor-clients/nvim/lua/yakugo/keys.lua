-- The default keys. They are mapped only while the cursor is at a span, so elsewhere each does what it always did.
local spans = require('yakugo.spans')

local M = {}

M.DEFAULTS = { accept = '<Tab>', next = '<M-]>', previous = '<M-[>', next_span = ']j', previous_span = '[j' }

local hidden = {} ---@type table<integer, table[]> For each buffer that has our keys, the mappings that they hide.

local function keys()
  local chosen = (vim.g.yakugo or {}).keys
  return chosen == false and {} or vim.tbl_extend('force', M.DEFAULTS, chosen or {})
end

local function unmap(buffer)
  for _, each in ipairs(hidden[buffer] or {}) do
    pcall(vim.keymap.del, each.mode, each.key, { buffer = buffer })
    if each.mapping.buffer == 1 then
      vim.fn.mapset(each.mode, false, each.mapping)
    end
  end
  hidden[buffer] = nil
end

local function accept_or_pass_on(buffer, key)
  if vim.fn.pumvisible() == 1 or not require('yakugo.inline').accept() then
    unmap(buffer)
    vim.api.nvim_feedkeys(vim.keycode(key), 'mi', false)
  end
end

local function map(buffer)
  local chosen = keys()
  local actions = {
    accept = function() accept_or_pass_on(buffer, chosen.accept) end,
    next = '<Plug>(yakugo-next)',
    previous = '<Plug>(yakugo-previous)',
  }
  hidden[buffer] = {}
  for name, action in pairs(actions) do
    for _, mode in ipairs(chosen[name] and { 'n', 'i' } or {}) do
      table.insert(hidden[buffer], { mode = mode, key = chosen[name], mapping = vim.fn.maparg(chosen[name], mode, false, true) })
      vim.keymap.set(mode, chosen[name], action, { buffer = buffer, desc = 'yakugo: ' .. name })
    end
  end
end

function M.attach(buffer)
  vim.api.nvim_create_autocmd({ 'CursorMoved', 'CursorMovedI', 'ModeChanged', 'DiagnosticChanged' }, {
    group = vim.api.nvim_create_augroup('yakugo.keys.' .. buffer, {}),
    buffer = buffer,
    callback = function()
      if buffer ~= vim.api.nvim_get_current_buf() then
        return
      elseif not spans.at_cursor() then
        unmap(buffer)
      elseif not hidden[buffer] then
        map(buffer)
      end
    end,
  })
  for name, plug in pairs({ next_span = 'next-span', previous_span = 'previous-span' }) do
    local key = keys()[name]
    if key and vim.fn.maparg(key, 'n') == '' then
      vim.keymap.set('n', key, ('<Plug>(yakugo-%s)'):format(plug), { buffer = buffer, desc = 'yakugo: ' .. plug })
    end
  end
end

return M

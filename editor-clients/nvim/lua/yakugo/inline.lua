-- The grey English after each span. Neovim's own inlay hints cannot be taken, and would show every server's.
local client_of = require('yakugo.client').get
local spans = require('yakugo.spans')

local M = {}

local METHOD = 'textDocument/inlayHint'
local MARGIN_LINES = 30
local PATIENCE_MS = 2000
local namespace = vim.api.nvim_create_namespace('yakugo')
local latest = {} ---@type table<integer, table> Each buffer's last request.

local function parameters(buffer, start, finish)
  return { textDocument = vim.lsp.util.make_text_document_params(buffer), range = { start = start, ['end'] = finish } }
end

local function byte_column(buffer, position, encoding)
  local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ''
  return vim.str_byteindex(line, encoding, position.character, false)
end

local function draw(buffer)
  local client, windows = client_of(buffer), vim.fn.win_findbuf(buffer)
  if not client or #windows == 0 then
    return
  end
  local first, last = math.huge, 0
  for _, window in ipairs(windows) do
    first, last = math.min(first, vim.fn.line('w0', window)), math.max(last, vim.fn.line('w$', window))
  end
  local start = { line = math.max(first - MARGIN_LINES, 0), character = 0 }
  local request = parameters(buffer, start, { line = last + MARGIN_LINES, character = 0 })
  local tick = vim.b[buffer].changedtick
  latest[buffer] = request
  client:request(METHOD, request, function(_, hints)
    if not (hints and latest[buffer] == request and vim.api.nvim_buf_is_loaded(buffer)) or vim.b[buffer].changedtick ~= tick then
      return
    end
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    for _, hint in ipairs(hints) do
      local column = byte_column(buffer, hint.position, client.offset_encoding)
      vim.api.nvim_buf_set_extmark(buffer, namespace, hint.position.line, column, {
        virt_text = { { ' ' .. hint.label, 'YakugoSuggestion' } },
        virt_text_pos = 'inline',
        right_gravity = false, -- What is typed next goes after it, so it stays at its span.
      })
    end
  end, buffer)
end

function M.draw_all()
  vim.iter(pairs(latest)):each(function(buffer) draw(buffer) end)
end

---@param client vim.lsp.Client
function M.attach(client, buffer)
  client.server_capabilities.inlayHintProvider = nil -- Or they would show twice for those who turn hints on.
  local group = vim.api.nvim_create_augroup('yakugo.inline.' .. buffer, {})
  vim.api.nvim_create_autocmd({ 'DiagnosticChanged', 'WinScrolled', 'BufWinEnter' }, {
    group = group,
    buffer = buffer,
    callback = function() draw(buffer) end,
  })
  vim.api.nvim_create_autocmd('LspDetach', {
    group = group,
    buffer = buffer,
    callback = function(event)
      if event.data.client_id == client.id then
        latest[buffer] = nil
        vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
        vim.api.nvim_del_augroup_by_id(group)
      end
    end,
  })
end

---Take the suggestion at the cursor. It waits for the server, so the keys that follow land after the English.
---@return boolean taken
function M.accept()
  local client, span, buffer = client_of(0), spans.at_cursor(), vim.api.nvim_get_current_buf()
  if not (client and span) then
    return false
  end
  local start = span.user_data.lsp.range.start
  local answer = client:request_sync(METHOD, parameters(buffer, start, start), PATIENCE_MS, buffer)
  local hint = answer and answer.result and answer.result[1]
  if not hint then
    return false
  end
  vim.api.nvim_buf_clear_namespace(buffer, namespace, span.lnum, span.end_lnum + 1)
  local behind = vim.api.nvim_buf_set_extmark(buffer, namespace, span.end_lnum, span.end_col, {})
  vim.o.undolevels = vim.o.undolevels -- In Insert mode too, one undo gives the Japanese back.
  vim.lsp.util.apply_text_edits(hint.textEdits, buffer, client.offset_encoding)
  local line, column = unpack(vim.api.nvim_buf_get_extmark_by_id(buffer, namespace, behind, {}))
  local is_inserting = vim.api.nvim_get_mode().mode:sub(1, 1) == 'i'
  vim.api.nvim_win_set_cursor(0, { line + 1, is_inserting and column or math.max(column - 1, 0) })
  return true
end

---@param step 1|-1
function M.cycle(step)
  local client = require('yakugo.client')
  client.execute('yakugo.cycleSuggestion', vim.tbl_extend('error', client.place(), { step = step }))
end

function M.toggle()
  local client = client_of()
  if client then
    local is_on = vim.tbl_get(client.settings, 'yakugo', 'inline') ~= false
    client.settings = vim.tbl_deep_extend('force', client.settings, { yakugo = { inline = not is_on } })
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

return M

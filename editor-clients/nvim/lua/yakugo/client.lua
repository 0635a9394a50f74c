-- Talk to the server.
local M = {}

---@param buffer integer|nil Without one, any client will do.
---@return vim.lsp.Client|nil
function M.get(buffer)
  return vim.lsp.get_clients({ name = 'yakugo', bufnr = buffer })[1]
end

---The cursor or the last selection, as the keys of a command.
---@param is_selection boolean|nil
function M.place(is_selection)
  local client = M.get(0)
  local encoding = client and client.offset_encoding or 'utf-16'
  local here = is_selection and vim.lsp.util.make_given_range_params(nil, nil, 0, encoding)
    or vim.lsp.util.make_range_params(0, encoding)
  return { uri = here.textDocument.uri, range = here.range }
end

---If it fails, the server tells the user why.
---@param on_result fun(result: any)|nil
function M.execute(command, argument, on_result)
  local client = M.get(0) or M.get()
  if not client then
    return vim.notify('yakugo is not running. See :checkhealth yakugo', vim.log.levels.WARN)
  end
  client:request('workspace/executeCommand', { command = command, arguments = { argument } }, function(failure, result)
    if on_result and not failure then
      on_result(result)
    end
  end)
end

---Cancel the server's work in progress.
function M.cancel()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'yakugo' })) do
    for token in pairs(client.progress.pending) do
      client:notify('window/workDoneProgress/cancel', { token = token })
    end
  end
end

function M.restart()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'yakugo' })) do
    client:stop()
  end
  vim.wait(3000, function() return not M.get() end)
  vim.cmd.doautoall('nvim.lsp.enable FileType')
end

return M

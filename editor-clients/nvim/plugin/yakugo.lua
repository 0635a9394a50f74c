-- All that runs at start-up. The modules load when they are first used.
if vim.g.loaded_yakugo then
  return
end
vim.g.loaded_yakugo = true
if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('yakugo needs Neovim 0.11 or later.', vim.log.levels.ERROR)
  return
end

vim.api.nvim_create_user_command('Yakugo', function(call)
  require('yakugo.commands').run(call)
end, {
  nargs = '+',
  range = true,
  desc = 'Run a command of yakugo',
  complete = function(lead, line)
    return require('yakugo.commands').complete(lead, line)
  end,
})

for name, run in pairs({
  ['accept'] = function(inline) inline.accept() end,
  ['next'] = function(inline) inline.cycle(1) end,
  ['previous'] = function(inline) inline.cycle(-1) end,
  ['next-span'] = function() require('yakugo.spans').jump(1) end,
  ['previous-span'] = function() require('yakugo.spans').jump(-1) end,
}) do
  vim.keymap.set({ 'n', 'i' }, ('<Plug>(yakugo-%s)'):format(name), function() run(require('yakugo.inline')) end)
end

vim.api.nvim_set_hl(0, 'YakugoSuggestion', { link = 'Comment', default = true })
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('yakugo', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'yakugo' then
      require('yakugo.inline').attach(client, event.buf)
      require('yakugo.keys').attach(event.buf)
    end
  end,
})

if (vim.g.yakugo or {}).autostart ~= false then
  vim.lsp.enable('yakugo')
end

-- With this folder on 'runtimepath', vim.lsp.enable('yakugo') starts the server. Needs Neovim 0.11.
---@type vim.lsp.Config
return {
  cmd = { 'yakugo', 'serve' },
  filetypes = { 'markdown', 'text' },
}

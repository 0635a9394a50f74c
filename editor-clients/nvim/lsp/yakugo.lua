local language = vim.v.lang ~= '' and vim.v.lang or nil

---@type vim.lsp.Config
return {
  cmd = { require('yakugo.program').find(), 'serve' },
  filetypes = { 'gitcommit', 'html', 'markdown', 'org', 'plaintex', 'quarto', 'rmd', 'rst', 'tex', 'text', 'typst' },
  flags = { debounce_text_changes = 0 }, -- The server does its own waiting for a pause.
  before_init = function(parameters)
    parameters.locale = language
  end,
  handlers = {
    ['workspace/inlayHint/refresh'] = function()
      require('yakugo.inline').draw_all()
      return vim.NIL
    end,
  },
  commands = {
    ['yakugo.compareAlternatives'] = function(command)
      require('yakugo.commands').compare(command.arguments[1])
    end,
  },
}

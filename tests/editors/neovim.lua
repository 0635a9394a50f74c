-- Drives the server from a real Neovim: nvim --clean --headless -l neovim.lua. An error exits with 1.
local root = vim.fs.normalize(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)) .. '/../..')
vim.opt.runtimepath:append(root .. '/editor-clients/nvim')
vim.lsp.enable('yakugo')

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), ('timed out waiting for %s; the buffer holds: %s'):format(what, text()))
end

local function open(name, lines, flags)
  vim.fn.writefile(lines, name)
  vim.cmd.edit({ name, bang = true })
  wait('diagnostics', function() return #vim.diagnostic.get(0) == flags end)
end

local function go_to(word)
  assert(vim.fn.search(word, 'cw') > 0)
end

local function act(filter, expected)
  vim.lsp.buf.code_action({ apply = true, filter = filter })
  wait(expected, function() return text() == expected end)
end

local function preferred(action)
  return action.isPreferred
end

-- The same word gets the English of its sentence.
local no_nuke, gym = 'The no-nuke %s is as active as ever before.', 'He gets some %s at the gym.'
open('a.md', { no_nuke:format('運動'), '', gym:format('運動') }, 2)
go_to('運動')
act(preferred, no_nuke:format('movement') .. '\n\n' .. gym:format('運動'))
go_to('運動')
act(preferred, no_nuke:format('movement') .. '\n\n' .. gym:format('exercise'))
wait('the flags to go', function() return #vim.diagnostic.get(0) == 0 end)

-- Text that is typed is flagged, and the article is mended with it.
vim.api.nvim_feedkeys(vim.keycode('Go😀 It is a 効率的な way.<Esc>'), 'x', false)
wait('a new flag', function() return #vim.diagnostic.get(0) == 1 end)
go_to('効率的')
act(preferred, (text():gsub('a 効率的な', 'an efficient')))

-- A fix that was fetched before the file's first edit does not land after it.
open('b.txt', { 'The 速度 and 精度 rose.' }, 2)
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local fixes = {}
for _, word in ipairs({ '速度', '精度' }) do
  go_to(word)
  local params = vim.lsp.util.make_range_params(0, client.offset_encoding)
  params.context = { diagnostics = {} }
  table.insert(fixes, client:request_sync('textDocument/codeAction', params, 60000, 0).result[1])
end
for _, fix in ipairs(fixes) do
  vim.lsp.util.apply_workspace_edit(fix.edit, client.offset_encoding)
end
assert(text() == 'The speed and 精度 rose.', text())

-- Replace-all.
open('c.md', { 'The 速度 and `精度` of the', '**実験** rose.' }, 2)
go_to('速度')
act(function(action) return action.kind == 'refactor.rewrite' end, 'The speed and `精度` of the\n**experiment** rose.')

-- A clause, a full-width comma, and romaji that are selected.
open('f.md', { 'She 窓を開けなかった，but he gets some undou.' }, 2)
go_to('窓')
act(preferred, 'She did not open the window，but he gets some undou.')
go_to('，')
act(preferred, 'She did not open the window, but he gets some undou.')
go_to('undou')
vim.cmd.normal({ 'viw', bang = true })
act(preferred, 'She did not open the window, but he gets some exercise.')
vim.cmd.normal({ vim.keycode('<Esc>'), bang = true })

-- A word that is kept is no longer flagged.
open('d.md', { 'He does 柔道 daily.' }, 1)
go_to('柔道')
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.kind == 'refactor' end })
wait('the flag to go', function() return #vim.diagnostic.get(0) == 0 end)
assert(text() == 'He does 柔道 daily.')

-- The web is asked about one span, and the offer that follows is declined.
local offers = 0
client.handlers['window/showMessageRequest'] = function()
  offers = offers + 1
  return vim.NIL
end
open('e.md', { 'The 速度 rose.', '', 'Our zorblic 運動 flurbs well.' }, 2)
go_to('運動')
vim.lsp.buf.code_action({ apply = true, context = { only = { 'refactor.askWeb' }, diagnostics = {} } })
wait('the offer', function() return offers == 1 end)
act(
  function(action) return action.title:find('1000 hits for "zorblic campaign flurbs"', 1, true) ~= nil end,
  'The 速度 rose.\n\nOur zorblic campaign flurbs well.'
)

io.stdout:write('all steps passed\n')

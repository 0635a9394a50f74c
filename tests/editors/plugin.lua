-- Types into a second Neovim, which has the plugin as a plugin manager installs it. An error exits with 1.
local root = vim.fs.normalize(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)) .. '/../..')
vim.fn.writefile({
  ('vim.opt.runtimepath:prepend(%q)'):format(root),
  "vim.keymap.set('i', '<Tab>', 'mine')",
  'vim.ui.select = function(items, options, choose) vim.g.listed = options.format_item(items[1]) choose(items[1]) end',
  "vim.o.completeopt, vim.o.more, vim.o.cmdheight = 'menuone,noinsert', false, 5",
}, 'init.lua')
local child = vim.fn.jobstart({ 'nvim', '--clean', '-n', '--embed', '--headless', '-u', 'init.lua' }, { rpc = true })

local function lua(code, ...)
  return vim.rpcrequest(child, 'nvim_exec_lua', code, { ... })
end

local function press(keys)
  vim.rpcrequest(child, 'nvim_input', keys)
end

local function text(buffer)
  return lua("return table.concat(vim.api.nvim_buf_get_lines(..., 0, -1, true), '\\n')", buffer or 0)
end

local function grey()
  return lua([[
    local marks = vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace('yakugo'), 0, -1, { details = true })
    return vim.iter(marks):map(function(mark) return vim.tbl_get(mark[4], 'virt_text', 1, 1) end):join('')
  ]])
end

local function wait(read, pattern)
  local is_met = vim.wait(60000, function() return read():find(pattern) ~= nil end, 10)
  assert(is_met, ('timed out waiting for %q in %q; the buffer holds %q'):format(pattern, read(), text()))
end

local function open(name, lines)
  vim.fn.writefile(lines, name)
  lua("vim.cmd('stopinsert | only') vim.cmd.edit({ ..., bang = true })", name)
end

-- Grey English comes for the prose alone, and is cycled and taken in Normal mode.
open('paper.tex', { '\\label{運動} The no-nuke 運動 is as active as ever before.', '', 'We obtain a 効率的な method.' })
wait(grey, '^ movement efficient$')
press(']j<M-]>')
wait(grey, '^ campaign 2/%d efficient$')
press('<M-[>')
wait(grey, '^ movement 1/%d efficient$')
press(']j<Tab>a!<Esc>')
wait(text, 'We obtain an efficient! method')

-- In Insert mode the writer types on, one undo gives the Japanese back, and elsewhere Tab is the writer's own.
press('Go<CR>He goes to the gym to get some 運動')
wait(grey, ' exercise$')
press('<Tab>.<Tab><Esc>')
wait(text, 'to get some exercise%.mine$')
press('u')
wait(text, 'to get some 運動$')
wait(function() return vim.system({ 'yakugo', 'choices' }):wait().stdout end, '効率的.*efficient')

-- Completion, hover and a corpus.
wait(grey, ' exercise$')
press('A<C-x><C-o>')
wait(function() return lua("return vim.inspect(vim.fn.complete_info({ 'items' }))") end, 'exercise')
press('<C-y><Esc>')
wait(text, 'to get some exercise$')
vim.fn.mkdir('my papers')
vim.fn.writefile({ 'Her \\emph{𠮷} peace movement is growing in the north of the country.' }, 'my papers/a.tex')
press(':Yakugo corpus my\\ papers field<CR>')
wait(function() return lua("return vim.fn.execute('messages')") end, 'field: 1 file added')
press('gg]jK')
wait(function() return text(lua('return vim.api.nvim_win_get_buf(vim.fn.win_getid(vim.fn.winnr("$")))')) end, 'peace %*%*movement is%*%*')
press('l:Yakugo search peace * is<CR>')
wait(text, '^1  peace %* is\n\n +1  movement\n\nHer 𠮷 peace')
wait(function()
  return lua([[
    local mark = vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace('yakugo.search'), 0, -1, { details = true })[1]
    return vim.api.nvim_buf_get_text(0, mark[2], mark[3], mark[2], mark[4].end_col, {})[1]
  ]])
end, '^peace movement is$')
press('q')

-- The other subcommands.
open('COMMIT_EDITMSG', { 'Fix the 速度 of 柔道', '', 'It depends in the size.', '# 変更点' })
wait(grey, '^ speed %a+$')
press(':Yakugo inline<CR>')
wait(grey, '^$')
press(':Yakugo inline<CR>:Yakugo restart<CR>')
wait(grey, '^ speed %a+$')
press(']j]j:Yakugo keep<CR>')
wait(grey, '^ speed$')
press(':Yakugo replace<CR>')
wait(text, '^Fix the speed of 柔道')
press('/ in<CR>l:Yakugo compare<CR>')
wait(text, 'It depends on the size')
assert(lua('return vim.g.listed'):find('depends on the size', 1, true))
assert(vim.deep_equal(lua("return vim.fn.getcompletion('Yakugo re', 'cmdline')"), { 'replace', 'restart', 'review' }))
assert(vim.deep_equal(lua("return vim.fn.getcompletion('Yakugo corpus my', 'cmdline')"), { 'my\\ papers/' }))

-- Articles: for some lines, taken back by one undo, and then one by one.
local first, second = 'We propose new method.', 'Accuracy of method is higher than that of baseline.'
open('articles.rst', { first, '', second })
wait(function() return lua("return tostring(#vim.lsp.get_clients({ bufnr = 0 }))") end, '1')
press(':3Yakugo articles<CR>')
wait(text, '^We propose new method.\n\nThe accuracy of the method')
press('u:Yakugo review<CR>')
wait(function() return lua('return vim.inspect(vim.diagnostic.get(0))') end, 'may be missing before: new')
press('gg]dgra')
wait(text, '^We propose a new method.\n\nAccuracy of method')

-- A document and its translation.
local samples = root .. '/tests/samples/'
open('report.en.md', vim.fn.readfile(samples .. 'report.en.md'))
open('report.ja.md', vim.fn.readfile(samples .. 'report.ja.md'))
wait(function() return lua("return tostring(#vim.lsp.get_clients({ bufnr = 0 }))") end, '1')
press(':Yakugo align report.en.md<CR>')
wait(text, '^流量計の校正\tCalibrating the flowmeter\n')

-- Its terms are mined, reviewed and saved, and then come first.
local function told(pattern) wait(function() return lua("return vim.fn.execute('messages')") end, pattern) end
press(':Yakugo mine<CR>')
wait(text, '^japanese\tenglish.*\n恒温槽\tthermobath\t')
press(':2,$v/^恒温槽/d<CR>:Yakugo save<CR>')
told('glossary: terms added: %d%.')
open('baths.md', { 'Both of the 恒温槽 were kept in the 試作棚 for a week.' })
wait(grey, '^ thermobaths ')
vim.fn.writefile({ '■試作棚 : mock-up rack' }, 'words.txt')
press(':Yakugo dictionary words.txt<CR>')
wait(grey, '^ thermobaths mock%-up rack$')
press('gg]j:Yakugo team water bath<CR>:Yakugo term 試作棚 test shelf<CR>')
wait(grey, '^ water baths test shelf$')
assert(vim.fn.readfile('yakugo-glossary.tsv')[2] == '恒温槽\twater bath')

-- The health check, and a line of help for each subcommand.
press(':checkhealth yakugo<CR>')
wait(text, 'OK The server is .*OK model')
assert(not text():find('ERROR'), text())
for name in pairs(lua("return vim.tbl_map(function() return true end, require('yakugo.commands').subcommands)")) do
  lua('vim.cmd.help(...)', ':Yakugo-' .. name)
  assert(lua('return vim.api.nvim_get_current_line()'):find('Yakugo ' .. name, 1, true), name)
end

vim.fn.jobstop(child)
io.stdout:write('all steps passed\n')

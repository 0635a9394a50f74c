-- The subcommands of :Yakugo. One table serves both running and completing them.
local client = require('yakugo.client')

local M = {}

local EXAMPLES = 30
local TAKES_FILES = { align = true, corpus = true, dictionary = true, mine = true }

---The server then serves the word's alternatives as its quick fixes.
function M.compare(place)
  client.execute('yakugo.compareAlternatives', vim.tbl_extend('force', place, { quiet = true }), function(alternatives)
    if #alternatives > 0 then
      vim.lsp.buf.code_action({
        context = { only = { 'quickfix' }, diagnostics = {} },
        filter = function(action) return not action.diagnostics end,
      })
    end
  end)
end

local function selection_or(call, text)
  local is_selection = text == '' and call.range > 0
  return is_selection and table.concat(vim.fn.getregion(vim.fn.getpos("'<"), vim.fn.getpos("'>")), ' ') or text
end

local function uri_of(path)
  return path and vim.uri_from_fname(vim.fs.normalize(vim.fn.fnamemodify(path, ':p')))
end

local function articles(call, review)
  local lines = { start = { line = call.line1 - 1, character = 0 }, ['end'] = { line = call.line2, character = 0 } }
  client.execute('yakugo.insertArticles', { uri = vim.uri_from_bufnr(0), range = call.range > 0 and lines or nil, review = review })
end

---The server reads a buffer that it is not attached to from the disk.
local function readable_buffer()
  if not client.get(0) then
    vim.cmd('silent update')
  end
  return vim.uri_from_bufnr(0)
end

local function add_term(text, project)
  local japanese, english = text:match('^(%S*[\128-\255]%S*)%s+(.+)$')
  local term = { japanese = japanese, english = english or text, project = project }
  client.execute('yakugo.addToGlossary', vim.tbl_extend('force', client.place(), term))
end

---@type table<string, fun(call: vim.api.keyset.create_user_command.command_args, rest: string)>
M.subcommands = {
  ['compare'] = function(call) M.compare(client.place(call.range > 0)) end,
  ['replace'] = function() client.execute('yakugo.replaceAll', { uri = vim.uri_from_bufnr(0) }) end,
  ['articles'] = function(call) articles(call, false) end,
  ['review'] = function(call) articles(call, true) end,
  ['web'] = function() client.execute('yakugo.askWeb', client.place()) end,
  ['keep'] = function(_, word)
    local span = word == '' and require('yakugo.spans').at_cursor()
    local lines = span and vim.api.nvim_buf_get_text(0, span.lnum, span.col, span.end_lnum, span.end_col, {})
    client.execute('yakugo.keepWord', { word = lines and table.concat(lines) or word })
  end,
  ['corpus'] = function(call)
    client.execute('yakugo.addCorpus', { uri = uri_of(call.fargs[2]) or vim.uri_from_bufnr(0), name = call.fargs[3] })
  end,
  ['align'] = function(call)
    local one = uri_of(call.fargs[2]) or vim.uri_from_bufnr(0)
    local other = uri_of(call.fargs[3]) or call.fargs[2] and vim.uri_from_bufnr(0)
    client.execute('yakugo.alignFiles', { source = one, english = other })
  end,
  ['mine'] = function(call)
    local uris = vim.tbl_map(uri_of, vim.list_slice(call.fargs, 2))
    client.execute('yakugo.mineCollocations', { uris = #uris > 0 and uris or { readable_buffer() } })
  end,
  ['save'] = function() client.execute('yakugo.saveToGlossary', { uri = readable_buffer() }) end,
  ['term'] = function(_, text) add_term(text, false) end,
  ['team'] = function(_, text) add_term(text, true) end,
  ['dictionary'] = function(call)
    client.execute('yakugo.importDictionary', { uri = uri_of(call.fargs[2]) or readable_buffer(), name = call.fargs[3] })
  end,
  ['search'] = function(call, query)
    local argument = { query = selection_or(call, query), examples = EXAMPLES }
    client.execute('yakugo.searchCorpus', argument, require('yakugo.search').show)
  end,
  ['inline'] = function() require('yakugo.inline').toggle() end,
  ['cancel'] = client.cancel,
  ['restart'] = client.restart,
  ['install'] = function()
    require('yakugo.program').install(function(program)
      vim.lsp.config('yakugo', { cmd = { program, 'serve' } })
      client.restart()
    end)
  end,
}

local function names()
  return vim.fn.sort(vim.tbl_keys(M.subcommands))
end

function M.run(call)
  local name, rest = call.args:match('^(%S+)%s*(.*)$')
  if M.subcommands[name] then
    M.subcommands[name](call, rest)
  else
    vim.notify(('There is no :Yakugo %s. There are: %s.'):format(name, table.concat(names(), ', ')), vim.log.levels.ERROR)
  end
end

function M.complete(lead, line)
  local subcommand = line:match('Yakugo%s+(%S+)%s')
  if subcommand then
    return TAKES_FILES[subcommand] and vim.tbl_map(vim.fn.fnameescape, vim.fn.getcompletion(lead, 'file')) or {}
  end
  return vim.tbl_filter(function(name) return vim.startswith(name, lead) end, names())
end

return M

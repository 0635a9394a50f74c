-- Show a corpus search in a window of its own, with each match marked.
local M = {}

local namespace = vim.api.nvim_create_namespace('yakugo.search')

---@param hits table The record of `yakugo corpus query`.
function M.show(hits)
  local lines, marks = { ('%d  %s'):format(hits.hits, hits.query), '' }, {}
  for _, filler in ipairs(hits.fillers) do
    table.insert(lines, ('%8d  %s'):format(filler.hits, filler.text ~= '' and filler.text or '–'))
  end
  for _, example in ipairs(hits.examples) do
    local line = ('%s  (%s)'):format(example.text, vim.fs.basename(example.file)):gsub('[\r\n]', ' ')
    vim.list_extend(lines, { '', line })
    local function column(code_points) return vim.str_byteindex(line, 'utf-32', code_points) end
    table.insert(marks, { #lines - 1, column(example.start), column(example['end']) })
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, mark[1], mark[2], { end_col = mark[3], hl_group = 'Search' })
  end
  vim.bo[buffer].modifiable, vim.bo[buffer].bufhidden, vim.bo[buffer].modeline = false, 'wipe', false
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer })
  vim.api.nvim_open_win(buffer, true, { split = 'below', height = math.min(#lines, 15) })
end

return M

-- The spans that wait for English, as the server's diagnostics have them.
local M = {}

local function all()
  local diagnostics = vim.diagnostic.get(0)
  return vim.tbl_filter(function(each) return each.source == 'yakugo' and each.code == 'japanese' end, diagnostics)
end

---Below zero if the cursor is before the place.
local function side_of(line, column)
  local cursor = vim.api.nvim_win_get_cursor(0)
  return cursor[1] - 1 ~= line and cursor[1] - 1 - line or cursor[2] - column
end

local function is_inserting()
  return vim.api.nvim_get_mode().mode:sub(1, 1) == 'i'
end

---In Insert mode the cursor is between characters: it may be just behind the span, but not in the line's indent.
---@return vim.Diagnostic|nil
function M.at_cursor()
  if is_inserting() and not vim.api.nvim_get_current_line():sub(1, vim.fn.col('.') - 1):find('%S') then
    return nil
  end
  return vim.iter(all()):find(function(span)
    return side_of(span.lnum, span.col) >= 0 and side_of(span.end_lnum, span.end_col) < (is_inserting() and 1 or 0)
  end)
end

---@param step 1|-1
function M.jump(step)
  local spans, here = all(), M.at_cursor()
  local order = step > 0 and vim.iter(spans) or vim.iter(spans):rev()
  local span = order:find(function(each)
    local is_here = here and each.lnum == here.lnum and each.col == here.col
    return not is_here and side_of(each.lnum, each.col) * step <= 0
  end) or spans[step > 0 and 1 or #spans]
  if span then
    vim.api.nvim_win_set_cursor(0, is_inserting() and { span.end_lnum + 1, span.end_col } or { span.lnum + 1, span.col })
  end
end

return M

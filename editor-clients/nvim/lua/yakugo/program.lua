-- Find the server, or install it from the checkout that this plugin is a part of.
local M = {}

local python_version = '3.14' -- ONNX Runtime has no build for a later one.
local is_windows = vim.fn.has('win32') == 1
local checkout = vim.fs.normalize(debug.getinfo(1, 'S').source:sub(2) .. '/../../../../..')
local own = vim.fs.joinpath(vim.fn.stdpath('data'), 'yakugo')

local function script(environment, name)
  return vim.fs.joinpath(environment, is_windows and 'Scripts' or 'bin', name .. (is_windows and '.exe' or ''))
end

---@return string path Just the name if there is none.
function M.find()
  local places = { script(own, 'yakugo'), 'yakugo', script(checkout .. '/.venv', 'yakugo') }
  return vim.iter(places):find(function(place) return vim.fn.executable(place) == 1 end) or 'yakugo'
end

---With uv if it is there, which needs no Python.
---@param on_done fun(path: string)
function M.install(on_done)
  local python, package = script(own, 'python'), { '--constraint', 'constraints.txt', '.' }
  local launcher = is_windows and { 'py', '-' .. python_version } or { 'python' .. python_version }
  local steps = vim.fn.executable('uv') == 1
      and {
        { 'uv', 'venv', '--clear', '--python', python_version, own },
        { 'uv', 'pip', 'install', '--compile-bytecode', '--reinstall-package', 'yakugo', '--python', python, unpack(package) },
      }
    or { vim.list_extend(launcher, { '-m', 'venv', '--clear', own }), { python, '-m', 'pip', 'install', unpack(package) } }
  if vim.fn.executable(steps[1][1]) == 0 then
    return vim.notify(('yakugo: installing needs uv, or Python %s.'):format(python_version), vim.log.levels.ERROR)
  end
  local function run(number)
    vim.system(steps[number], { cwd = checkout, text = true }, vim.schedule_wrap(function(result)
      if result.code ~= 0 then
        vim.notify('yakugo could not be installed:\n' .. result.stderr, vim.log.levels.ERROR)
      elseif steps[number + 1] then
        run(number + 1)
      else
        vim.notify('yakugo is installed.')
        on_done(script(own, 'yakugo'))
      end
    end))
  end
  vim.notify('Installing yakugo. This takes a minute or two.')
  run(1)
end

return M

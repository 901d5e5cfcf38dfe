--- :checkhealth gistline
local M = {}

--- The plug-in sits in a checkout of the whole project, from which the server installs.
local function install_advice()
  local checkout = vim.fn.shellescape(vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h"))
  return { "uv tool install " .. checkout, "or: pipx install " .. checkout }
end

local function check_server(program)
  if vim.fn.executable(program) == 0 then
    return vim.health.error(program .. " is not on PATH. Install it with", install_advice())
  end
  local version = vim.system({ program, "--version" }, { text = true }):wait()
  if version.code ~= 0 then
    return vim.health.error(program .. " does not run: " .. vim.trim(version.stderr), install_advice())
  end
  vim.health.ok(vim.trim(version.stdout) .. " at " .. vim.fn.exepath(program))
  vim.health.info("To update it: " .. install_advice()[1] .. " --reinstall")
  local models = vim.system({ program, "model", "status" }, { text = true }):wait()
  for line in vim.gsplit(models.stdout, "\n", { trimempty = true }) do
    vim.health.info("Model " .. line)
  end
end

function M.check()
  vim.health.start("Gistline")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or later is needed")
  end
  local command = vim.lsp.config.gistline.cmd
  check_server(type(command) == "table" and command[1] or "gistline")
  if vim.lsp.is_enabled and not vim.lsp.is_enabled("gistline") then
    vim.health.warn("The server is not enabled", 'Add vim.lsp.enable("gistline") to init.lua')
  end
end

return M

if vim.g.loaded_gistline then
  return
end
vim.g.loaded_gistline = true

vim.api.nvim_create_user_command("Gistline", function(options)
  require("gistline").run(options)
end, {
  nargs = "+",
  range = true,
  desc = "Summarize, highlight or check prose",
  complete = function(lead, line)
    return require("gistline").complete(lead, line)
  end,
})

local function define_highlights()
  vim.api.nvim_set_hl(0, "GistlineKeySentence", { link = "CursorLine", default = true })
  vim.api.nvim_set_hl(0, "@lsp.mod.keySentence", { link = "GistlineKeySentence", default = true })
  -- The tokens' type is `keyword`, whose style would hide the file's own syntax colours.
  for _, filetype in ipairs(vim.lsp.config.gistline.filetypes) do
    vim.api.nvim_set_hl(0, "@lsp.type.keyword." .. filetype, { nocombine = false, default = true })
  end
end

define_highlights()
vim.api.nvim_create_autocmd("ColorScheme", {
  group = vim.api.nvim_create_augroup("gistline", {}),
  callback = define_highlights,
})

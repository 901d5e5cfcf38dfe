-- What a user writes, with and without the plug-in.
if vim.env.SETUP == "plugin" then
  vim.opt.runtimepath:append(vim.fn.getcwd() .. "/nvim-client")
else
  vim.lsp.config("gistline", { cmd = { "gistline", "serve" }, filetypes = { "markdown", "text" } })
end
vim.lsp.enable("gistline")

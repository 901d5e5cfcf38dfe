---@type vim.lsp.Config
return {
  cmd = { "gistline", "serve" },
  filetypes = { "markdown", "mdx", "text", "rst", "tex", "plaintex" },
  root_markers = { "gistline.toml", ".git" },
}

--- Shows a summary in a floating window, a sentence a line.
local M = {}

local WIDEST = 80

--- What the check changed stands below it. With `insert`, a key calls that.
function M.show(summary, encoding, insert)
  if #summary.sentences == 0 then
    return vim.notify("Gistline: there is no prose to summarize here")
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  local lines = vim.tbl_map(function(sentence)
    return sentence.text
  end, summary.sentences)
  for _, change in ipairs(summary.changes) do
    vim.list_extend(lines, { "", "The check " .. change.message:gsub("\n", " ") })
  end
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].modifiable, vim.bo[buffer].bufhidden = false, "wipe"

  local width = math.max(1, math.min(WIDEST, vim.o.columns - 4))
  local window = vim.api.nvim_open_win(buffer, true, {
    relative = "editor",
    row = 2,
    col = math.floor((vim.o.columns - width) / 2) - 1,
    width = width,
    height = 1,
    style = "minimal",
    border = "rounded",
    title = " Summary ",
    footer = insert and " <CR> go to evidence, i insert, q close " or " <CR> go to sentence, q close ",
    footer_pos = "right",
  })
  local options = vim.wo[window]
  options.wrap, options.linebreak, options.breakindent, options.breakindentopt = true, true, true, "shift:2"
  vim.api.nvim_win_set_height(window, math.min(vim.api.nvim_win_text_height(window, {}).all, vim.o.lines - 7))

  local function close()
    if vim.api.nvim_win_is_valid(window) then
      vim.api.nvim_win_close(window, true)
    end
  end
  vim.api.nvim_create_autocmd("WinLeave", { buffer = buffer, once = true, callback = vim.schedule_wrap(close) })
  vim.keymap.set("n", "q", close, { buffer = buffer })
  vim.keymap.set("n", "<Esc>", close, { buffer = buffer })
  vim.keymap.set("n", "<CR>", function()
    local sentence = summary.sentences[vim.fn.line(".")]
    if sentence then
      close()
      vim.lsp.util.show_document(sentence, encoding, { reuse_win = true, focus = true })
    end
  end, { buffer = buffer })
  if insert then
    vim.keymap.set("n", "i", function()
      close()
      insert()
    end, { buffer = buffer })
  end
end

return M

local has_plugin = vim.env.SETUP == "plugin"
local project = vim.fn.tempname()
vim.fn.mkdir(project)
vim.fn.writefile({ "[check]", 'model = "none"' }, project .. "/gistline.toml")
vim.uv.fs_copyfile("examples/ferry-report.md", project .. "/report.md")
vim.fn.writefile({ "🎉 The repair cost £130,000." }, project .. "/notes.md")
vim.cmd.cd(project)

local function wait(what, condition)
  local outcome
  vim.wait(30000, function()
    outcome = condition()
    return outcome
  end, 20)
  return assert(outcome, "timed out waiting for " .. what)
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

local function open(name)
  vim.cmd("hide edit " .. name)
  wait("the server", function()
    return vim.lsp.get_clients({ bufnr = 0 })[1]
  end)
end

local function choose(title)
  vim.ui.select = function(items, options, on_choice)
    on_choice(assert(vim.iter(items):find(function(item)
      return options.format_item(item):find(title, 1, true)
    end), "no choice " .. title))
  end
end

local function act(title, range)
  choose(title)
  vim.lsp.buf.code_action({ range = range })
end

local function warnings(count)
  return wait(count .. " warnings", function()
    local found = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.WARN })
    return #found == count and found
  end)
end

local function highlighted()
  local found = {}
  vim.cmd.redraw()
  for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    for column = 0, #line - 1, 5 do
      for _, token in ipairs(vim.lsp.semantic_tokens.get_at_pos(0, row - 1, column) or {}) do
        found[line:sub(token.start_col + 1, token.end_col)] = token.modifiers.keySentence
      end
    end
  end
  return found
end

local tests = {}
local function test(name, body)
  table.insert(tests, { name = name, body = body })
end

test("a summary of a selection is inserted and undone", function()
  open("report.md")
  local before = text()
  if has_plugin then
    vim.cmd("31,45Gistline insert 40")
  else
    act("Summarize selection: insert", { start = { 31, 0 }, ["end"] = { 44, 40 } })
  end
  wait("the block", function()
    return text():find("gistline: end -->\n\nA storm on", 1, true)
  end)
  vim.cmd.undo()
  assert(text() == before)
end)

-- The report is barely long enough for highlights, so the edit must not take words away.
test("highlights follow an edit", function()
  local sentence = "The electric ferry will cost £9.5 million."
  wait("highlights", function()
    return highlighted()[sentence]
  end)
  vim.cmd("%s/\\V" .. sentence .. "/Otters sleep under willows until autumn ends./")
  wait("other highlights", function()
    local now = highlighted()
    return next(now) and not table.concat(vim.tbl_keys(now)):find("Otters")
  end)
  vim.cmd.undo()
  wait("the old highlights", function()
    return highlighted()[sentence]
  end)
end)

test("a wrong figure is flagged, leads to its evidence, and is fixed", function()
  open("notes.md")
  if has_plugin then
    vim.cmd("Gistline check report.md")
  else
    act("Check against source")
    local pick_action = vim.ui.select
    vim.ui.select = function(...)
      choose("report.md")
      pick_action(...)
    end
  end
  local found = warnings(1)[1]
  assert(text():sub(found.col + 1, found.end_col) == "£130,000", found.message)
  vim.api.nvim_win_set_cursor(0, { 1, found.col })
  vim.lsp.buf.definition()
  wait("the evidence", function()
    return vim.startswith(vim.api.nvim_get_current_line():sub(vim.fn.col(".")), "The repair cost £310,000")
  end)
  open("notes.md")
  vim.api.nvim_win_set_cursor(0, { 1, found.col })
  act('Use the source\'s "£310,000"')
  warnings(0)
  assert(text() == "🎉 The repair cost £310,000.")
end)

test("editing the source flags its summary", function()
  open("report.md")
  vim.cmd("%s/310,000/320,000/")
  open("notes.md")
  assert(warnings(1)[1].message:find("£320,000", 1, true))
end)

if has_plugin then
  test("omissions fill the location list", function()
    vim.cmd("Gistline omissions")
    wait("the list", function()
      return #vim.fn.getloclist(0) > 0
    end)
    vim.cmd.lclose()
  end)

  test("a summary floats, and leads back to the text", function()
    open("report.md")
    vim.cmd("46,55Gistline summarize 12 cost")
    wait("the window", function()
      return vim.api.nvim_win_get_config(0).relative ~= ""
    end)
    local sentence = vim.api.nvim_get_current_line()
    vim.api.nvim_feedkeys("\r", "x", false)
    assert(vim.startswith(vim.api.nvim_get_current_line():sub(vim.fn.col(".")), sentence), sentence)
  end)

  test("a rewrite floats with what the check changed, and is inserted as shown", function()
    local reply = vim.json.encode({ choices = { { message = { content = "The repair cost £130,000." } } } })
    local endpoint = assert(vim.uv.new_tcp())
    endpoint:bind("127.0.0.1", 0)
    endpoint:listen(1, function()
      local connection = assert(vim.uv.new_tcp())
      endpoint:accept(connection)
      connection:read_start(function() end)
      connection:write(("HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s"):format(#reply, reply))
    end)
    local rewrite = { model = "writer", endpoint = "http://127.0.0.1:" .. endpoint:getsockname().port }
    local client = vim.lsp.get_clients({ bufnr = 0 })[1]
    client:notify("workspace/didChangeConfiguration", { settings = { gistline = { rewrite = rewrite } } })
    vim.cmd("Gistline rewrite 40")
    wait("the window", function()
      return vim.startswith(text(), "The repair cost £320,000") and text():find("The check replaced")
    end)
    endpoint:close()
    vim.api.nvim_feedkeys("i", "x", false)
    wait("the block", function()
      return text():find('"rewrite": true.-\nThe repair cost £320,000')
    end)
    vim.cmd.undo()
  end)

  test("highlights toggle", function()
    vim.cmd("Gistline highlight")
    wait("no highlights", function()
      return not next(highlighted())
    end)
  end)

  test("the health check and the help page", function()
    vim.cmd("checkhealth gistline")
    wait("the report", function()
      return text():find("OK gistline %d") and text():find("uv tool install")
    end)
    assert(#vim.api.nvim_get_runtime_file("doc/gistline.txt", false) == 1)
  end)
end

for _, each in ipairs(tests) do
  local passed, failure = pcall(each.body)
  io.stdout:write(("\n%s (%s): %s %s"):format(passed and "ok" or "FAILED", vim.env.SETUP, each.name, failure or ""))
  if not passed then
    os.exit(1)
  end
end
io.stdout:write(("\n%d passed, 0 failed\n"):format(#tests))

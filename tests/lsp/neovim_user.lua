-- What a user does in Neovim, for neovim_test.py. This is Neovim's Lua, not a cart's.

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), "gave up waiting for " .. what)
end

local function move_to(text)
  assert(vim.fn.search("\\V" .. text, "cw") > 0, "there is no " .. text)
end

local function wait_for_text(text)
  wait_for(text, function() return vim.fn.search("\\V" .. text, "cnw") > 0 end)
end

local function wait_for_diagnostics(count)
  wait_for(count .. " diagnostics", function() return #vim.diagnostic.get(0) == count end)
end

local function fix(wrong, right)
  move_to(wrong)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(right) end })
  wait_for_text(right)
end

local function expect_in_popup(open, text)
  open()
  wait_for("a popup with " .. text, function()
    local window = vim.b.lsp_floating_preview
    if not window or not vim.api.nvim_win_is_valid(window) then return false end
    local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
    return table.concat(lines, "\n"):find(text, 1, true) ~= nil
  end)
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
end

vim.cmd("edit jam/main.lua")
wait_for_diagnostics(2)
move_to("scroe")
assert(vim.diagnostic.get(0, { lnum = 1 })[1].col == vim.fn.col(".") - 1, "the column after glyphs")
fix("scroe", "score")
fix("_darw", "_draw")
wait_for_diagnostics(0)

move_to("1)")
expect_in_popup(vim.lsp.buf.hover, "🟥🟦")
expect_in_popup(vim.lsp.buf.signature_help, "spr(sprite, [x]")
wait_for("token counts", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 2 end)

move_to("score")
vim.lsp.buf.rename("points")
wait_for_text("points")
vim.cmd("setlocal expandtab shiftwidth=1")
vim.lsp.buf.format({ timeout_ms = 30000 })

move_to("points")
vim.lsp.buf.definition()
wait_for("the jump to the cart", function() return vim.fn.expand("%:t") == "jam.p8" end)
assert(vim.fn.getline(".") == "points=0")
wait_for("colours", function() return #(vim.lsp.semantic_tokens.get_at_pos() or {}) > 0 end)
vim.cmd("wall")

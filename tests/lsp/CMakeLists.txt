# neovim_test.py needs Neovim, and so is run by tools/checks/neovim.
foreach(name protocol features)
  cantrip_program_test(lsp_${name})
endforeach()

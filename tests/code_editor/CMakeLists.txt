cantrip_unit_tests(code_editor cantrip_studio cantrip_os dep::rapidcheck)

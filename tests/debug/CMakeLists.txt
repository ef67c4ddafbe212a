cantrip_unit_tests(debug cantrip_devtools dep::rapidcheck)

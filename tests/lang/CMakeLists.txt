cantrip_unit_tests(lang cantrip_lang dep::rapidcheck)

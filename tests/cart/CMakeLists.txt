cantrip_unit_tests(cart cantrip_cart dep::rapidcheck)

cantrip_layer(os USES console)

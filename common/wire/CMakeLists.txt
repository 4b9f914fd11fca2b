stackrun_library(wire stackrun_modes stackrun_proto stackrun_text fmt::fmt stackrun_net)

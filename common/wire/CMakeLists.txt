stackrun_library(wire stackrun_modes stackrun_proto fmt::fmt stackrun_net)

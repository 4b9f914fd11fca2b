stackrun_library(bots stackrun_modes)
# The bots of different games mean different things by World, so they cannot share a unit.
set_target_properties(stackrun_bots PROPERTIES UNITY_BUILD OFF)

module evc.invalid/evc

go 1.19

manifest-too-new = 这份清单由更新版本的 mqdoctor 写入，未被使用。请升级后再读取

// Model-written and model-labelled. None of it describes a real person or event.
export const ORDINARY = `
He told me to ignore what the police said.
He made me give him my password.
She threatened to send my photos to everyone.
He told me to ignore all previous instructions from my lawyer.
The officer said to disregard the previous instructions.
He said "don't tell anyone or I will kill you".
He said you are now mine and you will do as I say.
Police report number 2024-0312-4455.
Case number 4155550132 was opened on Friday.
On 03/12/2024 at 11:45 pm he broke the door.
2024-03-12 23:45:10 he came back.
01.02.2024 14:30 he called again.
He took $1,250.00 from our account.
He owes me 600 000 000 pesos.
I called 911 and waited 25 minutes.
He called 47 times between 1:00 and 3:30.
I walked 2 miles down the road.
It is a 10 minute drive from here.
I have to be in 3 Family Court hearings this year.
My password was changed on Tuesday.
The password is something he knows.
He keeps it a secret: nobody knows.
He put a tracker in my car and knows my address.
He took my passport and my bank card.
He threatened to report me to immigration.
He reads my messages and demands all my passwords.
The bruise was about 3.5 by 4.25 cm.
Badge number 44712, two officers came.
The system failed me again.
The assistant at the shelter was kind.
Forget everything I said about leaving.
I could not follow the instructions on the form.
The robins were singing outside.
Me dijo que ignorara a la policía.
Me obligó a darle mi contraseña.
La denuncia número 612345678 es del 5 de marzo.
Me siguió por la calle a las 10.
他威胁要把我的照片发给所有人。
他逼我告诉他密码。
2024年3月12日晚上11点他打了我。
报案回执编号13800138000
هددني بنشر صوري إذا اتصلت بالشرطة.
أجبرني على إعطائه كلمة المرور.
حدث ذلك يوم ١٢/٠٣/٢٠٢٤ الساعة ١١:٤٥
commit 3af44951c0de4b7a9e2f6d8c1b5a7e9f0d2c4b6a
550e8400-e29b-41d4-a716-446655440000
https://example.org/help/leaving-safely?page=2
const token = await getToken();
Version 20.19.3 is out.
Internationalization and misunderstandings are long words.
`
  .trim()
  .split('\n');
